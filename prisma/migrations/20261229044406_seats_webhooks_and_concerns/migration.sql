-- AlterTable
ALTER TABLE "Participant" ADD COLUMN     "concernCursor" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "concernSeq" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "WebhookEndpoint" ADD COLUMN     "makerId" UUID,
ADD COLUMN     "onlyAddressed" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "quietUntil" TIMESTAMPTZ(3);
