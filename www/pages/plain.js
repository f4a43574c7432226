/** A page with nothing to run but the shell. */

import { startShell } from "../views/shell.js";

startShell();
