-- AlterTable
ALTER TABLE "KeptVersion" ADD COLUMN     "amendedCertificate" TEXT;

-- CreateTable
CREATE TABLE "AgreementPdf" (
    "roomId" UUID NOT NULL,
    "version" INTEGER NOT NULL,
    "fileId" UUID,
    "size" INTEGER NOT NULL DEFAULT 0,
    "warnings" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "holdsRoomId" BOOLEAN NOT NULL DEFAULT false,
    "dueAt" TIMESTAMPTZ(3),
    "failures" INTEGER NOT NULL DEFAULT 0,
    "failure" TEXT,
    "retryAt" TIMESTAMPTZ(3),

    CONSTRAINT "AgreementPdf_pkey" PRIMARY KEY ("roomId","version")
);

-- CreateTable
CREATE TABLE "PdfMail" (
    "id" UUID NOT NULL,
    "roomId" UUID NOT NULL,
    "version" INTEGER NOT NULL,
    "encryptedAddress" TEXT NOT NULL,
    "asLink" BOOLEAN NOT NULL DEFAULT false,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "dueAt" TIMESTAMPTZ(3) NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "PdfMail_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SealKey" (
    "id" INTEGER NOT NULL,
    "encryptedPem" TEXT NOT NULL,

    CONSTRAINT "SealKey_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "AgreementPdf_fileId_key" ON "AgreementPdf"("fileId");

-- CreateIndex
CREATE INDEX "AgreementPdf_dueAt_idx" ON "AgreementPdf"("dueAt") WHERE ("dueAt" IS NOT NULL);

-- CreateIndex
CREATE INDEX "PdfMail_roomId_version_idx" ON "PdfMail"("roomId", "version");

-- CreateIndex
CREATE INDEX "PdfMail_dueAt_idx" ON "PdfMail"("dueAt");

-- AddForeignKey
ALTER TABLE "AgreementPdf" ADD CONSTRAINT "AgreementPdf_fileId_fkey" FOREIGN KEY ("fileId") REFERENCES "File"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PdfMail" ADD CONSTRAINT "PdfMail_roomId_version_fkey" FOREIGN KEY ("roomId", "version") REFERENCES "AgreementPdf"("roomId", "version") ON DELETE CASCADE ON UPDATE CASCADE;

-- A copy that is already kept amends the version that is kept before it.
UPDATE "KeptVersion" AS kept SET "amendedCertificate" = (
  SELECT nullif(certificate, '') FROM "KeptVersion"
  WHERE "roomId" = kept."roomId" AND version < kept.version ORDER BY version DESC LIMIT 1
);
