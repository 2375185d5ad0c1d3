// What a background process runs. A task is listed here, and called with `background.run`.
import { READ_CONTRACT } from "./contracts/import/convert-file";
import { MERGE_WORD } from "./contracts/round-trip/merge-task";
import { WRITE_WORD } from "./contracts/word-out/word-tasks";
import { newSealKeyTask, printAgreementTask } from "./pdf/pdf-tasks";
import { serveTasks } from "./platform/background/serve-tasks";

export default serveTasks([printAgreementTask, newSealKeyTask, WRITE_WORD, READ_CONTRACT, MERGE_WORD]);
