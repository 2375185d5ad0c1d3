// What a background process runs. A task is listed here, and called with `background.run`.
import { WRITE_WORD } from "./contracts/word-out/word-tasks";
import { serveTasks } from "./platform/background/serve-tasks";

export default serveTasks([WRITE_WORD]);
