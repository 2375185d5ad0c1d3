-- AlterEnum
ALTER TYPE "LineEvent" ADD VALUE 'key_changed';

-- AlterEnum
ALTER TYPE "Requirement" ADD VALUE 'signature';

-- AlterTable
ALTER TABLE "Approval" ADD COLUMN     "keyFingerprint" TEXT,
ADD COLUMN     "signature" TEXT,
ADD COLUMN     "statementSha256" TEXT;

-- AlterTable
ALTER TABLE "Participant" ADD COLUMN     "keyFingerprint" TEXT,
ADD COLUMN     "passkeyId" TEXT,
ADD COLUMN     "publicKey" TEXT;

-- AlterTable
ALTER TABLE "Room" ADD COLUMN     "statementOrigin" TEXT;
