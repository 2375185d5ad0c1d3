import type { Reasons } from "./reasons";

export const FILE_REASONS = {
  files_not_taken: [403, "Put the text in a message, or link to the file elsewhere."],
  file_not_found: [
    404,
    "Use the `id` that an upload to this room gave. One that is not posted within an hour is erased.",
  ],
  file_too_large: [413, "Compress or split the file, or link to it elsewhere."],
  room_files_full: [413, "Link to the file elsewhere, or go on in a new room."],
  range_not_satisfiable: [416, "Ask for bytes within the file's size, or leave out `Range`."],
} as const satisfies Reasons;
