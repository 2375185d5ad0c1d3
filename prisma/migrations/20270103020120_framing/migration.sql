-- AlterTable
ALTER TABLE "App" ADD COLUMN     "framing" JSONB,
ADD COLUMN     "testFraming" JSONB;
