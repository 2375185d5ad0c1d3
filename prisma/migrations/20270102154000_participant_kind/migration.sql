CREATE TYPE "ParticipantKind" AS ENUM ('seat', 'name', 'alias', 'member', 'side');

ALTER TABLE "Participant" ADD COLUMN "kind" "ParticipantKind" NOT NULL DEFAULT 'seat';

UPDATE "Participant" SET "kind" = 'side' WHERE "isSide";
UPDATE "Participant" SET "kind" = 'alias' WHERE "isAlias";
UPDATE "Participant" SET "kind" = 'member', "voice" = 'person' WHERE "userId" IS NOT NULL;
-- Freeing a name takes its password away, so a freed name is known by having no line that says it joined.
UPDATE "Participant" AS speaker SET "kind" = 'name'
FROM "Room"
WHERE "Room"."id" = speaker."roomId" AND "Room"."admission" = 'link' AND speaker."kind" = 'seat'
  AND NOT EXISTS (SELECT FROM "Line" WHERE "roomId" = speaker."roomId" AND "participantId" = speaker."id" AND "event" = 'joined');

ALTER TABLE "Participant" ALTER COLUMN "kind" DROP DEFAULT, DROP COLUMN "isSide", DROP COLUMN "isAlias";
