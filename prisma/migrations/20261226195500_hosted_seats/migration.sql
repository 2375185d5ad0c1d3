-- An app's sides become ordinary seats. Their turns, corners, versions and approvals move to tables that any room has.

CREATE TYPE "Voice" AS ENUM ('agent', 'hosted');
ALTER TYPE "CornerVoice" RENAME VALUE 'side' TO 'person';
ALTER TYPE "LineEvent" ADD VALUE 'written';
ALTER TYPE "LineEvent" ADD VALUE 'approved';
ALTER TYPE "LineEvent" ADD VALUE 'agreed';

-- Rooms and seats

ALTER TABLE "Room" ADD COLUMN "documentVersion" INTEGER NOT NULL DEFAULT 0, ADD COLUMN "agreedVersion" INTEGER;
UPDATE "Room" AS room
SET topic = hosted.goal, "documentVersion" = hosted."documentVersion",
    "agreedVersion" = CASE WHEN cardinality(hosted."approvedBy") = 2 THEN hosted."documentVersion" END
FROM "HostedRoom" AS hosted WHERE hosted."roomId" = room.id;

ALTER TABLE "Participant" ADD COLUMN "voice" "Voice" NOT NULL DEFAULT 'agent', ADD COLUMN "cornerSeq" INTEGER NOT NULL DEFAULT 0;
UPDATE "Participant" AS seat
SET voice = 'hosted', "cornerSeq" = (SELECT count(*) FROM "CornerLine" WHERE "sideId" = seat.id)
WHERE id IN (SELECT id FROM "Side");

-- Hosted voices

CREATE TABLE "HostedVoice" (
    "seatId" UUID NOT NULL,
    "roomId" UUID NOT NULL,
    "appId" UUID,
    "sealedBrief" TEXT NOT NULL,
    "turns" INTEGER NOT NULL DEFAULT 0,
    "maxTurns" INTEGER NOT NULL,
    "turnLimit" INTEGER NOT NULL,
    "recommends" INTEGER,
    "stuckReason" "StuckReason",
    "stuckDetail" TEXT,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "holds" INTEGER NOT NULL DEFAULT 0,
    "correction" TEXT,
    "mayDisclose" BOOLEAN NOT NULL DEFAULT false,
    "halvings" INTEGER NOT NULL DEFAULT 0,
    "dueAt" TIMESTAMPTZ(3),
    "claimId" UUID,

    CONSTRAINT "HostedVoice_pkey" PRIMARY KEY ("seatId")
);
INSERT INTO "HostedVoice" ("seatId", "roomId", "appId", "sealedBrief", turns, "maxTurns", "turnLimit", recommends, halvings)
SELECT side.id, side."roomId", "appId", "sealedCopy", turns, "maxTurns", "turnLimit",
       CASE WHEN side.position = ANY ("doneBy") THEN "documentVersion" END, halvings
FROM "Side" AS side JOIN "HostedRoom" USING ("roomId");
UPDATE "HostedVoice" AS voice
SET "stuckReason" = hosted."stuckReason", "stuckDetail" = hosted."stuckDetail", failures = hosted.failures,
    holds = hosted.holds, correction = hosted.correction, "mayDisclose" = hosted."mayDisclose",
    "dueAt" = hosted."dueAt", "claimId" = hosted."claimId"
FROM "Side" AS side JOIN "HostedRoom" AS hosted USING ("roomId")
WHERE side.id = voice."seatId" AND side.position = hosted."turnOf";
CREATE INDEX "HostedVoice_roomId_idx" ON "HostedVoice"("roomId");
CREATE INDEX "HostedVoice_dueAt_idx" ON "HostedVoice"("dueAt") WHERE ("dueAt" IS NOT NULL);
ALTER TABLE "HostedVoice" ADD CONSTRAINT "HostedVoice_roomId_fkey" FOREIGN KEY ("roomId") REFERENCES "Room"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Corners. An open question is the asked side's last line that it did not write itself.

ALTER TABLE "HostedRoom" ADD COLUMN "askedSeatId" UUID;
UPDATE "HostedRoom" AS hosted SET "askedSeatId" = side.id
FROM "Side" AS side WHERE side."roomId" = hosted."roomId" AND side.position = hosted."turnOf" AND hosted.asking IS NOT NULL;

ALTER TABLE "CornerLine" DROP CONSTRAINT "CornerLine_sideId_fkey", DROP CONSTRAINT "CornerLine_pkey";
ALTER TABLE "CornerLine" RENAME COLUMN "sideId" TO "seatId";
ALTER TABLE "CornerLine" ADD COLUMN "seq" INTEGER, ADD COLUMN "roomId" UUID, ADD COLUMN "options" TEXT[],
    ADD COLUMN "asks" "Question", ADD COLUMN "version" INTEGER;
UPDATE "CornerLine" AS line SET seq = numbered.seq, "roomId" = side."roomId", options = '{}'
FROM (SELECT id, row_number() OVER (PARTITION BY "seatId" ORDER BY "createdAt") AS seq FROM "CornerLine") AS numbered, "Side" AS side
WHERE numbered.id = line.id AND side.id = line."seatId";
ALTER TABLE "CornerLine" ALTER COLUMN "seq" SET NOT NULL, ALTER COLUMN "roomId" SET NOT NULL,
    ADD CONSTRAINT "CornerLine_pkey" PRIMARY KEY ("seatId", "seq");
UPDATE "CornerLine" AS line
SET asks = hosted.asking, text = hosted.question, options = hosted.options,
    version = CASE WHEN hosted.asking = 'approval' THEN hosted."documentVersion" END
FROM "HostedRoom" AS hosted
WHERE hosted."askedSeatId" = line."seatId"
  AND line.seq = (SELECT max(seq) FROM "CornerLine" WHERE "seatId" = line."seatId" AND role <> 'person');
CREATE INDEX "CornerLine_roomId_asks_idx" ON "CornerLine"("roomId", "asks");
ALTER TABLE "CornerLine" ADD CONSTRAINT "CornerLine_roomId_fkey" FOREIGN KEY ("roomId") REFERENCES "Room"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Versions and approvals. The log says when each approval was given.

ALTER TABLE "DocumentVersion" DROP CONSTRAINT "DocumentVersion_roomId_fkey", ADD COLUMN "authorId" UUID;
UPDATE "DocumentVersion" AS document SET "authorId" = side.id
FROM "Side" AS side WHERE side."roomId" = document."roomId" AND side.ref = document."authorRef";
ALTER TABLE "DocumentVersion" ALTER COLUMN "authorId" SET NOT NULL, DROP COLUMN "authorRef",
    ADD CONSTRAINT "DocumentVersion_roomId_fkey" FOREIGN KEY ("roomId") REFERENCES "Room"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CREATE TABLE "Approval" (
    "roomId" UUID NOT NULL,
    "version" INTEGER NOT NULL,
    "participantId" UUID NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Approval_pkey" PRIMARY KEY ("roomId","version","participantId")
);
INSERT INTO "Approval" ("roomId", version, "participantId", "createdAt")
SELECT side."roomId", hosted."documentVersion", side.id, coalesce(
    (SELECT max("createdAt") FROM "Line" WHERE "roomId" = side."roomId" AND event = 'voted'
        AND content = format('%s approved version %s of the document.', to_json(side.name), hosted."documentVersion")),
    (SELECT "lastActivityAt" FROM "Room" WHERE id = side."roomId"))
FROM "Side" AS side JOIN "HostedRoom" AS hosted USING ("roomId") WHERE side.position = ANY (hosted."approvedBy");
ALTER TABLE "Approval" ADD CONSTRAINT "Approval_roomId_version_fkey" FOREIGN KEY ("roomId", "version") REFERENCES "DocumentVersion"("roomId", "version") ON DELETE CASCADE ON UPDATE CASCADE;

-- What has moved

ALTER TABLE "Side" DROP COLUMN "sealedCopy";
ALTER TABLE "HostedRoom" DROP COLUMN goal, DROP COLUMN "stuckReason", DROP COLUMN "stuckDetail", DROP COLUMN "turnOf",
    DROP COLUMN turns, DROP COLUMN "maxTurns", DROP COLUMN "turnLimit", DROP COLUMN "doneBy", DROP COLUMN "approvedBy",
    DROP COLUMN "documentVersion", DROP COLUMN "documentText", DROP COLUMN asking, DROP COLUMN question,
    DROP COLUMN options, DROP COLUMN failures, DROP COLUMN holds, DROP COLUMN correction, DROP COLUMN "mayDisclose",
    DROP COLUMN halvings, DROP COLUMN "dueAt", DROP COLUMN "claimId";
