-- CreateEnum
CREATE TYPE "ConfirmationStatus" AS ENUM ('open', 'confirmed', 'declined');

-- CreateEnum
CREATE TYPE "EndpointFormat" AS ENUM ('json', 'slack', 'discord', 'ntfy', 'push', 'email');

-- AlterTable
ALTER TABLE "WebhookEndpoint" ADD COLUMN     "awaitsCode" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "format" "EndpointFormat" NOT NULL DEFAULT 'json',
ADD COLUMN     "seatId" UUID;

-- CreateTable
CREATE TABLE "PushKey" (
    "id" INTEGER NOT NULL,
    "publicKey" TEXT NOT NULL,
    "sealedPrivate" TEXT NOT NULL,

    CONSTRAINT "PushKey_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "MailConfirmation" (
    "endpointId" UUID NOT NULL,
    "mailboxHash" TEXT NOT NULL,
    "seatId" UUID NOT NULL,
    "clientHash" TEXT NOT NULL,
    "status" "ConfirmationStatus" NOT NULL DEFAULT 'open',
    "wrongCodes" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "MailConfirmation_pkey" PRIMARY KEY ("endpointId")
);

-- CreateIndex
CREATE INDEX "MailConfirmation_mailboxHash_idx" ON "MailConfirmation"("mailboxHash");

-- CreateIndex
CREATE INDEX "MailConfirmation_createdAt_idx" ON "MailConfirmation"("createdAt");

-- CreateIndex
CREATE INDEX "WebhookEndpoint_seatId_idx" ON "WebhookEndpoint"("seatId");

-- AddForeignKey
ALTER TABLE "WebhookEndpoint" ADD CONSTRAINT "WebhookEndpoint_seatId_fkey" FOREIGN KEY ("seatId") REFERENCES "Participant"("id") ON DELETE CASCADE ON UPDATE CASCADE;
