-- AlterTable
ALTER TABLE "Participant" ADD COLUMN     "shownSeq" INTEGER NOT NULL DEFAULT 0;
