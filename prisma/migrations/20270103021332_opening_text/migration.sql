-- AlterTable
ALTER TABLE "DocumentVersion" ALTER COLUMN "authorId" DROP NOT NULL;

-- AlterTable
ALTER TABLE "Room" ADD COLUMN     "hasOpeningText" BOOLEAN NOT NULL DEFAULT false;
