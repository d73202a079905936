/* assay vectors, against a repository and files in the scratch folder. */
#include "runner/tests/support.h"

#define GET "XDG_CACHE_HOME=\"$PWD/my cache\" assay vectors --catalogue sets.json get "
#define CACHED "my\\ cache/assay/vectors/"

static const char *here, *commit, *sum;

static const char *first_word(ran r)
{
    assert_status(r, 0);
    return formatted("%.*s", (int)strcspn(r.out, " \n"), r.out);
}

static void write_catalogue(const char *name, const char *origin, const char *path, const char *pin)
{
    write_file("sets.json",
               formatted("{\"assay_catalogue\":1,\"sets\":[{\"name\":\"%s\",\"about\":\"\","
                         "\"unit\":\"mos6502\",\"grade\":\"emulator\",\"licence\":\"MIT\",\"size\":"
                         "\"small\",\"origin\":\"%s%s\",\"paths\":[\"%s\"],\"%s\":\"%s\"}]}",
                         name, *origin == '/' ? formatted("file://%s", here) : "", origin, path,
                         strlen(pin) == 64 ? "sha256" : "commit", pin));
}

/* The pinned commit is not the newest, and the repository's name would trip a shell. */
static void make_origin(void **state)
{
    (void)state;
    if (shell("git --version && curl --version").status) skip();
    if (!commit) {
        here = first_word(shell("pwd"));
        commit = first_word(shell(
            "export GIT_CONFIG_GLOBAL=/dev/null && git init -q 'a;$(b)' && cd a\\;* && mkdir v1 && "
            "git config user.name test && git config user.email test@localhost && "
            "git config uploadpack.allowFilter true && echo other > other.txt && "
            "ln -s ../other.txt v1/link && assay gen mos6502 --count 50 --output v1/a.json >&2 && "
            "cp v1/a.json .. && git add . && git commit -qm one && git rev-parse HEAD && "
            "git rm -qr v1 && git commit -qm two"));
        sum = first_word(shell("sha256sum a.json || shasum -a 256 a.json"));
    }
    shell("rm -rf my\\ cache");
}

static void assert_usable(ran got)
{
    assert_status(got, 0);
    assert_all_pass(shell("%s", got.out), 50);
    assert_lacks(shell("ls " CACHED).out, ".part");
}

static void assert_refused(const char *words)
{
    const ran r = shell(GET "set");
    assert_status(r, 2);
    assert_has(r.err, words);
    assert_string_equal(shell("ls " CACHED " | grep -v '[.]lock$\\|[.]part$'").out, "");
}

static void the_built_in_catalogue_is_listed(void **state)
{
    (void)state;
    const ran r = shell("assay vectors");
    assert_status(r, 0);
    assert_has(r.out, "acorn-captures");
    assert_has(r.out, "commit   c3c58846b052a0713ea31b2d47c9bdd2a6d1698c");
    assert_status(shell("assay vectors get"), 2);
}

static void a_repository_gives_just_its_pinned_data(void **state)
{
    make_origin(state);
    write_catalogue("set", "/a;$(b)", "v1", commit);
    assert_usable(shell(GET "set"));
    assert_string_equal(shell("cd " CACHED "set-*/ && find . -type f | sort").out,
                        "./v1/a.json\n./v1/link\n");
    write_catalogue("set", "/gone", "v1", commit);
    assert_usable(shell(GET "set"));
    assert_has(shell(GET "other").err, "there is no set");
}

static void a_file_is_resumed_or_begun_again(void **state)
{
    static const char *const leftovers[] = {"head -c 100 a.json", "cat a.json", "echo damaged",
                                            "cat a.json a.json"};
    for (size_t i = 0; i < COUNT_OF(leftovers); i++) {
        make_origin(state);
        write_catalogue("set", "/a.json", "a.json", sum);
        const char *work = formatted(CACHED "set-%.12s.part/data", sum);
        assert_usable(
            shell("mkdir -p %s && %s > %s/a.json && " GET "set", work, leftovers[i], work));
    }
    assert_has(
        shell("unset XDG_CACHE_HOME; HOME=$PWD assay vectors get set --catalogue sets.json").out,
        "/.cache/assay/vectors/set-");
}

static void what_fails_its_check_is_not_kept(void **state)
{
    make_origin(state);
    write_catalogue("set", "/sets.json", "a.json", sum);
    assert_refused("SHA-256");
    write_catalogue("set", "/gone", "a.json", sum);
    assert_refused("curl could not");
    write_catalogue("set", "/a;$(b)", "v1", formatted("%040d", 1));
    assert_refused("git could not");
    write_catalogue("set", "/a;$(b)", "v2", commit);
    assert_refused("has no v2");
    write_catalogue("set", "/a;$(b)", "v1/../..", commit);
    assert_refused("a path is");
    write_catalogue("../set", "/a;$(b)", "v1", commit);
    assert_refused("a name has");
    write_catalogue("set", "--version", "v1", commit);
    assert_refused("origin must");
    write_file("sets.json", "{\"assay_catalogue\":2}");
    assert_refused("upgrade assay");
}

static void an_interrupted_download_leaves_no_set(void **state)
{
    static const char *const signals[] = {"TERM", "KILL"};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        make_origin(state);
        write_catalogue("set", "/a;$(b)", "v1", commit);
        /* This git signals the assay that started it, at the checkout. */
        const ran cut = shell(
            "mkdir -p bin && printf '#!/bin/sh\\ncase \"$*\" in *\" checkout \"*) kill -%s $PPID;; "
            "esac\\nexec %%s \"$@\"\\n' \"$(command -v git)\" > bin/git && chmod +x bin/git && "
            "PATH=$PWD/bin:$PATH " GET "set; echo $?; ls " CACHED,
            signals[i]);
        assert_has(cut.out, i ? "137\n" : "130\n");
        assert_lacks(cut.out, formatted("set-%.12s\n", commit));
        assert_usable(shell(GET "set"));
    }
}

static void two_at_once_download_once(void **state)
{
    make_origin(state);
    write_catalogue("set", "/a;$(b)", "v1", commit);
    const ran both = shell(GET "set > first & " GET "set && wait $!");
    assert_usable(both);
    assert_string_equal(read_file("first"), both.out);
    assert_lacks(strstr(both.err, "getting") + 1, "getting");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_built_in_catalogue_is_listed),
        cmocka_unit_test(a_repository_gives_just_its_pinned_data),
        cmocka_unit_test(a_file_is_resumed_or_begun_again),
        cmocka_unit_test(what_fails_its_check_is_not_kept),
        cmocka_unit_test(an_interrupted_download_leaves_no_set),
        cmocka_unit_test(two_at_once_download_once),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
