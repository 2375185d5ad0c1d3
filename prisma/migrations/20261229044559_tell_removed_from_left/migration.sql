-- AlterTable
ALTER TABLE "Participant" ADD COLUMN     "wasRemoved" BOOLEAN NOT NULL DEFAULT false;

-- Only the owner frees a name. Whoever had left before that has a line that says so.
UPDATE "Participant" p SET "wasRemoved" = true
WHERE p."nameKey" IS NULL AND p."leftAt" IS NOT NULL
  AND NOT EXISTS (SELECT FROM "Line" l WHERE l."roomId" = p."roomId" AND l."participantId" = p.id AND l.event = 'left');
