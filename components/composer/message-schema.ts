import { fileIds } from "@/server/room/log/attachments";
import { messageFields } from "@/server/room/log/message.inputs";

export const messageSchema = messageFields.extend({ files: fileIds });
