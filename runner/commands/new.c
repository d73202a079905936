/* assay new */
#include "runner/commands/commands.h"
#include "runner/stop.h"
int command_new(const options *o)
{
    (void)o;
    die("not yet");
}
