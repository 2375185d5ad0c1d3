-- AlterTable
ALTER TABLE "Charge" ADD COLUMN     "organizationId" UUID;

-- AlterTable
ALTER TABLE "DocumentVersion" ADD COLUMN     "filling" JSONB,
ADD COLUMN     "wordsFrom" INTEGER,
ALTER COLUMN "text" DROP NOT NULL;

-- AlterTable
ALTER TABLE "File" ADD COLUMN     "uploader" TEXT;

-- CreateIndex
CREATE INDEX "Charge_organizationId_idx" ON "Charge"("organizationId");

-- AddForeignKey
ALTER TABLE "Charge" ADD CONSTRAINT "Charge_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DocumentVersion" ADD CONSTRAINT "DocumentVersion_roomId_wordsFrom_fkey" FOREIGN KEY ("roomId", "wordsFrom") REFERENCES "DocumentVersion"("roomId", "version") ON DELETE CASCADE ON UPDATE CASCADE;

-- What an app has used so far counts for its organization.
UPDATE "Charge" SET "organizationId" = app."organizationId" FROM "App" AS app WHERE app.id = "appId";
