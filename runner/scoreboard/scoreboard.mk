# make peers ends with build/scoreboard/index.html, from the reports that its tests kept there.
# make scoreboard writes it again, as after make peers ONLY=word.

SCOREBOARD := $(BUILD)/runner/scoreboard/scoreboard
$(SCOREBOARD): $(addprefix $(BUILD)/runner/scoreboard/,main.o page.o) $(BUILD)/libassay.a
	@$(LINK) -o $@ $^ $(LIBS)
$(BUILD)/runner/scoreboard/tests/test_scoreboard.log: $(SCOREBOARD)

.PHONY: scoreboard scoreboard-cleared
scoreboard: $(SCOREBOARD)
	@$< $(abspath $(BUILD))/scoreboard

# A whole run shows nothing of an earlier one.
ifeq ($(filter peers,$(MAKECMDGOALS))$(ONLY),peers)
peers: scoreboard
scoreboard: $(PEERS:=.log) peers-browser
peers-ready: scoreboard-cleared
scoreboard-cleared:
	@rm -rf $(BUILD)/scoreboard
endif
