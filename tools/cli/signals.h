/* Makes Ctrl-C and its kin end our children and remove our temporary files before they end us. */
#ifndef TOOLS_CLI_SIGNALS_H
#define TOOLS_CLI_SIGNALS_H

#include "base/runtime.h"

/* Call before any other thread starts. The signals stay blocked, and SIGPIPE and SIGXFSZ ignored so
 * that they show as write errors; whoever starts a child must undo both for it. */
void signals_watch(Runtime *runtime);

#endif
