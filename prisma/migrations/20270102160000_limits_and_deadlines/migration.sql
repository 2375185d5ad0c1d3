ALTER TYPE "ClosedReason" ADD VALUE 'deadline';
ALTER TYPE "Question" ADD VALUE 'held_limit';

ALTER TABLE "Room" ADD COLUMN "deadline" TIMESTAMPTZ(3), ADD COLUMN "deadlineCheckAt" TIMESTAMPTZ(3),
  ADD COLUMN "maxOffers" INTEGER;
CREATE INDEX "Room_deadlineCheckAt_idx" ON "Room"("deadlineCheckAt") WHERE ("deadlineCheckAt" IS NOT NULL);

CREATE TABLE "SeatMandate" (
    "seatId" UUID NOT NULL,
    "roomId" UUID NOT NULL,
    "encryptedMandate" TEXT NOT NULL,
    "refusedAttempts" TEXT[] DEFAULT ARRAY[]::TEXT[],

    CONSTRAINT "SeatMandate_pkey" PRIMARY KEY ("seatId")
);
CREATE INDEX "SeatMandate_roomId_idx" ON "SeatMandate"("roomId");
ALTER TABLE "SeatMandate" ADD CONSTRAINT "SeatMandate_roomId_fkey" FOREIGN KEY ("roomId") REFERENCES "Room"("id")
  ON DELETE CASCADE ON UPDATE CASCADE;

-- A mandate moves from the hosted voice to the seat, so that it holds for any voice.
INSERT INTO "SeatMandate" ("seatId", "roomId", "encryptedMandate")
SELECT "seatId", "roomId", "encryptedMandate" FROM "HostedVoice" WHERE "encryptedMandate" IS NOT NULL;

ALTER TABLE "HostedVoice" ADD COLUMN "bargains" BOOLEAN NOT NULL DEFAULT false;
UPDATE "HostedVoice" SET "bargains" = true WHERE "encryptedMandate" IS NOT NULL;
ALTER TABLE "HostedVoice" DROP COLUMN "encryptedMandate";
