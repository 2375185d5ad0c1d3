import { serveTasks } from "../platform/background/serve-tasks";
import { SAMPLE_TASKS } from "./sample-tasks";

export default serveTasks(Object.values(SAMPLE_TASKS));
