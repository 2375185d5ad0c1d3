-- CreateTable
CREATE TABLE "SearchPart" (
    "roomId" UUID NOT NULL,
    "seq" INTEGER NOT NULL,
    "part" INTEGER NOT NULL,
    "organizationId" UUID NOT NULL,
    "words" tsvector NOT NULL,

    CONSTRAINT "SearchPart_pkey" PRIMARY KEY ("roomId","seq","part")
);

-- CreateIndex
CREATE INDEX "SearchPart_words_idx" ON "SearchPart" USING GIN ("words");

-- AddForeignKey
ALTER TABLE "SearchPart" ADD CONSTRAINT "SearchPart_roomId_fkey" FOREIGN KEY ("roomId") REFERENCES "Room"("id") ON DELETE CASCADE ON UPDATE CASCADE;
