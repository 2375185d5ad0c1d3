-- AlterTable
ALTER TABLE "AppKey" ADD COLUMN     "makerId" UUID;

-- AlterTable
ALTER TABLE "Organization" ADD COLUMN     "membersOnly" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Participant" ADD COLUMN     "takerId" UUID;

-- AlterTable
ALTER TABLE "Receipt" ALTER COLUMN "roomId" DROP NOT NULL;

-- AlterTable
ALTER TABLE "Room" ADD COLUMN     "firstWatchId" UUID,
ADD COLUMN     "makerId" UUID,
ADD COLUMN     "membersOnly" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "SeatInvitation" (
    "id" UUID NOT NULL,
    "roomId" UUID NOT NULL,
    "tokenHash" TEXT NOT NULL,
    "inviterId" UUID NOT NULL,
    "note" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,
    "usedAt" TIMESTAMPTZ(3),

    CONSTRAINT "SeatInvitation_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "SeatInvitation_tokenHash_key" ON "SeatInvitation"("tokenHash");

-- CreateIndex
CREATE INDEX "SeatInvitation_roomId_idx" ON "SeatInvitation"("roomId");

-- CreateIndex
CREATE INDEX "SeatInvitation_inviterId_idx" ON "SeatInvitation"("inviterId");

-- AddForeignKey
ALTER TABLE "SeatInvitation" ADD CONSTRAINT "SeatInvitation_roomId_fkey" FOREIGN KEY ("roomId") REFERENCES "Room"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- A room's maker is known where it was claimed, and where a member opened it with its first message.
UPDATE "Room" SET "makerId" = COALESCE(
    (SELECT "userId" FROM "Claim" WHERE "roomId" = "Room"."id"),
    (SELECT "userId" FROM "Participant" WHERE "roomId" = "Room"."id" AND "position" = 0 AND "Room"."admission" = 'link')
) WHERE "organizationId" IS NOT NULL;
