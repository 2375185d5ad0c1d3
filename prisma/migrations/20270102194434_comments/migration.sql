-- CreateEnum
CREATE TYPE "CommentStatus" AS ENUM ('open', 'accepted', 'rejected', 'resolved', 'superseded');

-- AlterEnum

ALTER TYPE "LineEvent" ADD VALUE 'commented';
ALTER TYPE "LineEvent" ADD VALUE 'comment_replied';
ALTER TYPE "LineEvent" ADD VALUE 'comment_closed';

-- AlterTable
ALTER TABLE "Room" ADD COLUMN     "commentLines" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "openComments" INTEGER NOT NULL DEFAULT 0;

-- CreateTable
CREATE TABLE "Comment" (
    "id" UUID NOT NULL,
    "roomId" UUID NOT NULL,
    "seq" INTEGER NOT NULL,
    "authorId" UUID NOT NULL,
    "hosted" BOOLEAN NOT NULL,
    "version" INTEGER NOT NULL,
    "start" INTEGER NOT NULL,
    "end" INTEGER NOT NULL,
    "clause" TEXT,
    "quote" TEXT NOT NULL,
    "before" TEXT NOT NULL,
    "after" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "replacement" TEXT,
    "status" "CommentStatus" NOT NULL DEFAULT 'open',
    "replySeqs" INTEGER[] DEFAULT ARRAY[]::INTEGER[],
    "lastSpeakerId" UUID NOT NULL,
    "closedById" UUID,
    "acceptedIn" INTEGER,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Comment_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "CommentPlaces" (
    "roomId" UUID NOT NULL,
    "version" INTEGER NOT NULL,
    "places" INTEGER[],

    CONSTRAINT "CommentPlaces_pkey" PRIMARY KEY ("roomId","version")
);

-- CreateIndex
CREATE UNIQUE INDEX "Comment_roomId_seq_key" ON "Comment"("roomId", "seq");

-- AddForeignKey
ALTER TABLE "Comment" ADD CONSTRAINT "Comment_roomId_fkey" FOREIGN KEY ("roomId") REFERENCES "Room"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CommentPlaces" ADD CONSTRAINT "CommentPlaces_roomId_fkey" FOREIGN KEY ("roomId") REFERENCES "Room"("id") ON DELETE CASCADE ON UPDATE CASCADE;
