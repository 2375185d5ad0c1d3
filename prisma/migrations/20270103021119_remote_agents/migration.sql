-- AlterEnum
ALTER TYPE "Voice" ADD VALUE 'a2a';

-- AlterTable
ALTER TABLE "HostedVoice" ADD COLUMN     "remoteState" TEXT;
