-- AlterTable
ALTER TABLE "Line" ADD COLUMN     "to" TEXT[] DEFAULT ARRAY[]::TEXT[];
