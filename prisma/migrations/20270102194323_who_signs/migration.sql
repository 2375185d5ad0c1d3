-- AlterEnum
ALTER TYPE "Requirement" ADD VALUE 'email';

-- AlterTable
ALTER TABLE "Approval" ADD COLUMN     "declared" TEXT,
ADD COLUMN     "email" TEXT;

-- AlterTable
ALTER TABLE "Copy" ADD COLUMN     "email" TEXT,
ADD COLUMN     "encryptedSeatKey" TEXT,
ADD COLUMN     "locks" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- AlterTable
ALTER TABLE "Participant" ADD COLUMN     "accountId" UUID,
ADD COLUMN     "declared" TEXT,
ADD COLUMN     "email" TEXT;

-- AlterTable
ALTER TABLE "SeatInvitation" ADD COLUMN     "email" TEXT,
ADD COLUMN     "mailedAt" TIMESTAMPTZ(3),
ADD COLUMN     "name" TEXT,
ALTER COLUMN "inviterId" DROP NOT NULL;

-- CreateIndex
CREATE INDEX "Copy_email_idx" ON "Copy"("email") WHERE ("email" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Participant_email_idx" ON "Participant"("email") WHERE ("email" IS NOT NULL);
