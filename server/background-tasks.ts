// What a background process runs. A task is listed here, and called with `background.run`.
import { serveTasks } from "./platform/background/serve-tasks";

export default serveTasks([]);
