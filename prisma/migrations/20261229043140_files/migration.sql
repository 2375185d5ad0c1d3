-- AlterTable
ALTER TABLE "DocumentVersion" ADD COLUMN     "files" JSONB;

-- AlterTable
ALTER TABLE "Line" ADD COLUMN     "files" JSONB;

-- CreateTable
CREATE TABLE "File" (
    "id" UUID NOT NULL,
    "roomId" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "size" INTEGER NOT NULL,
    "sha256" TEXT,
    "type" TEXT NOT NULL,
    "retryKey" TEXT,
    "discardAt" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "File_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "FileChunk" (
    "fileId" UUID NOT NULL,
    "start" INTEGER NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "FileChunk_pkey" PRIMARY KEY ("fileId","start")
);

-- CreateIndex
CREATE INDEX "File_discardAt_idx" ON "File"("discardAt") WHERE ("discardAt" IS NOT NULL);

-- CreateIndex
CREATE UNIQUE INDEX "File_roomId_retryKey_key" ON "File"("roomId", "retryKey");

-- AddForeignKey
ALTER TABLE "File" ADD CONSTRAINT "File_roomId_fkey" FOREIGN KEY ("roomId") REFERENCES "Room"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "FileChunk" ADD CONSTRAINT "FileChunk_fileId_fkey" FOREIGN KEY ("fileId") REFERENCES "File"("id") ON DELETE CASCADE ON UPDATE CASCADE;
