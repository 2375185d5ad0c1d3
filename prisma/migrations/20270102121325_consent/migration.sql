-- CreateEnum
CREATE TYPE "Requirement" AS ENUM ('person', 'all_seats');

-- AlterEnum
ALTER TYPE "ClosedReason" ADD VALUE 'agreed';

-- AlterEnum
ALTER TYPE "LineEvent" ADD VALUE 'declined';
ALTER TYPE "LineEvent" ADD VALUE 'token_reissued';
ALTER TYPE "LineEvent" ADD VALUE 'seats_opened';

-- AlterTable
ALTER TABLE "CornerLine" ADD COLUMN     "reason" TEXT;

-- AlterTable
ALTER TABLE "DocumentVersion" ADD COLUMN     "declinedIds" UUID[] DEFAULT ARRAY[]::UUID[],
ADD COLUMN     "knownToIds" UUID[] DEFAULT ARRAY[]::UUID[];

-- AlterTable
ALTER TABLE "File" ALTER COLUMN "roomId" DROP NOT NULL;

-- AlterTable
ALTER TABLE "Line" ADD COLUMN     "data" JSON;

-- AlterTable
ALTER TABLE "Participant" ADD COLUMN     "agentKeyHash" TEXT,
ADD COLUMN     "linkTakenAt" TIMESTAMPTZ(3),
ADD COLUMN     "votedByPerson" BOOLEAN NOT NULL DEFAULT false;

UPDATE "Participant" SET "votedByPerson" = true WHERE voted AND voice = 'person' AND NOT "voteIsAdvice";
ALTER TABLE "Participant" DROP COLUMN "voteIsAdvice";

-- AlterTable
ALTER TABLE "Room" ADD COLUMN     "requirements" "Requirement"[] DEFAULT ARRAY[]::"Requirement"[];

-- CreateTable
CREATE TABLE "KeptVersion" (
    "roomId" UUID NOT NULL,
    "version" INTEGER NOT NULL,
    "summary" JSON NOT NULL,
    "text" TEXT NOT NULL,
    "certificate" TEXT NOT NULL,
    "fileIds" UUID[],
    "bytes" INTEGER NOT NULL DEFAULT 0,
    "holderId" UUID,

    CONSTRAINT "KeptVersion_pkey" PRIMARY KEY ("roomId","version")
);

-- CreateTable
CREATE TABLE "Copy" (
    "id" UUID NOT NULL,
    "roomId" UUID NOT NULL,
    "participantId" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "versions" INTEGER[],
    "secretHash" TEXT,
    "endsForParty" BOOLEAN NOT NULL,
    "organizationId" UUID,
    "memberId" UUID,
    "keptUntil" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Copy_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Copy_roomId_idx" ON "Copy"("roomId");

-- CreateIndex
CREATE INDEX "Copy_secretHash_idx" ON "Copy"("secretHash") WHERE ("secretHash" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Copy_organizationId_idx" ON "Copy"("organizationId") WHERE ("organizationId" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Copy_keptUntil_idx" ON "Copy"("keptUntil");

-- CreateIndex
CREATE UNIQUE INDEX "Participant_agentKeyHash_key" ON "Participant"("agentKeyHash");
