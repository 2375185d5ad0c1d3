-- A document and its certificate in every room, and seats that a person, an agent or a hosted voice can hold.

CREATE TYPE "ApprovalCredential" AS ENUM ('participant_token', 'name_password', 'seat_page', 'account', 'app_key', 'hosted_voice');
ALTER TYPE "LineEvent" ADD VALUE 'approval_withdrawn';
ALTER TYPE "LineEvent" ADD VALUE 'voice_changed';
ALTER TYPE "LineEvent" ADD VALUE 'stuck';
ALTER TYPE "Voice" ADD VALUE 'person';

ALTER TABLE "Organization" ADD COLUMN "verifiedDomain" TEXT;

-- Seats

ALTER TABLE "Participant" ADD COLUMN "personApproves" BOOLEAN NOT NULL DEFAULT false,
    ADD COLUMN "seatKeyHash" TEXT, ADD COLUMN "sealedSeatKey" TEXT, ADD COLUMN "holderId" UUID,
    ADD COLUMN "organizationId" UUID, ADD COLUMN "domain" TEXT,
    ADD COLUMN "tokenIsReissued" BOOLEAN NOT NULL DEFAULT false,
    ADD COLUMN "isSide" BOOLEAN NOT NULL DEFAULT false, ADD COLUMN "isAlias" BOOLEAN NOT NULL DEFAULT false,
    ADD COLUMN "personSeq" INTEGER NOT NULL DEFAULT 0, ADD COLUMN "cornerCursor" INTEGER NOT NULL DEFAULT 0,
    ADD COLUMN "voteIsAdvice" BOOLEAN NOT NULL DEFAULT false;
UPDATE "Participant" SET "isSide" = true, "personApproves" = true WHERE id IN (SELECT id FROM "Side");
-- A name that has a password and never wrote was claimed as somebody's display name.
UPDATE "Participant" AS seat SET "isAlias" = true
WHERE "passwordHash" IS NOT NULL
  AND NOT EXISTS (SELECT FROM "Line" WHERE "roomId" = seat."roomId" AND "participantId" = seat.id AND role = 'participant');
CREATE UNIQUE INDEX "Participant_seatKeyHash_key" ON "Participant"("seatKeyHash");
CREATE INDEX "Participant_holderId_joinedAt_idx" ON "Participant"("holderId", "joinedAt" DESC) WHERE ("holderId" IS NOT NULL);
CREATE INDEX "Participant_organizationId_idx" ON "Participant"("organizationId") WHERE ("organizationId" IS NOT NULL);

ALTER TABLE "HostedVoice" ADD COLUMN "clientHash" TEXT, ADD COLUMN "origin" TEXT NOT NULL DEFAULT '',
    ADD COLUMN "lastFailure" TEXT, ADD COLUMN "callAt" TIMESTAMPTZ(3);

ALTER TABLE "Charge" ALTER COLUMN "userId" DROP NOT NULL, ADD COLUMN "clientHash" TEXT, DROP CONSTRAINT "Charge_roomId_fkey";
ALTER TABLE "Charge" ADD CONSTRAINT "Charge_roomId_fkey" FOREIGN KEY ("roomId") REFERENCES "Room"("id") ON DELETE SET NULL ON UPDATE CASCADE;
CREATE INDEX "Charge_createdAt_idx" ON "Charge"("createdAt") WHERE ("clientHash" IS NOT NULL);

-- Documents. Until now only apps' rooms had them, and only an app approved.

ALTER TABLE "Room" ADD COLUMN "agreedBy" TEXT[] DEFAULT ARRAY[]::TEXT[];
UPDATE "Room" AS room SET "agreedBy" = ARRAY(SELECT name FROM "Side" WHERE "roomId" = room.id ORDER BY position)
WHERE "agreedVersion" IS NOT NULL;

ALTER TABLE "Approval" ADD COLUMN "voice" "Voice" NOT NULL DEFAULT 'hosted', ADD COLUMN "domain" TEXT,
    ADD COLUMN "credential" "ApprovalCredential" NOT NULL DEFAULT 'app_key';
ALTER TABLE "Approval" ALTER COLUMN "voice" DROP DEFAULT, ALTER COLUMN "credential" DROP DEFAULT;

ALTER TABLE "DocumentVersion" ADD COLUMN "sha256" TEXT, ADD COLUMN "note" TEXT,
    ADD COLUMN "namesParties" BOOLEAN NOT NULL DEFAULT false, ADD COLUMN "partyIds" UUID[],
    ADD COLUMN "agreedAt" TIMESTAMPTZ(3), ADD COLUMN "certificate" TEXT;
UPDATE "DocumentVersion" AS document
SET sha256 = encode(sha256(convert_to(text, 'UTF8')), 'hex'),
    "partyIds" = ARRAY(SELECT id FROM "Side" WHERE "roomId" = document."roomId" ORDER BY position),
    "agreedAt" = (SELECT max("createdAt") FROM "Approval" WHERE "roomId" = document."roomId" AND version = document.version
                  HAVING count(*) = 2);
ALTER TABLE "DocumentVersion" ALTER COLUMN "sha256" SET NOT NULL;

CREATE TABLE "SigningKey" (
    "serial" SERIAL NOT NULL,
    "publicJwk" JSONB NOT NULL,
    "sealedPrivate" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "SigningKey_pkey" PRIMARY KEY ("serial")
);
