-- AlterTable
ALTER TABLE "Room" ADD COLUMN     "nameCorrected" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "SearchText" ADD COLUMN     "eventCursor" INTEGER;

-- A link room is named by its first message.
UPDATE "Room" AS room SET "nameCorrected" = true
FROM "CoordinationEntry" AS entry, "Line" AS line
WHERE room.admission = 'link' AND entry."roomId" = room.id AND entry.list = 'correction' AND entry.status = 'message'
  AND line."roomId" = room.id AND line.seq = 1 AND line.id::text = entry.parent;

-- The index now has files' names, corrections, and words that a mark divides. The server builds it again.
TRUNCATE "SearchText", "SearchPart";
UPDATE "Room" SET unsearched = true WHERE "organizationId" IS NOT NULL AND admission <> 'app';
