-- An organization's proof of its domain.

CREATE TABLE "DomainProof" (
    "organizationId" UUID NOT NULL,
    "domain" TEXT NOT NULL,
    "code" TEXT NOT NULL,
    "checkedAt" TIMESTAMPTZ(3),
    "checkAt" TIMESTAMPTZ(3) NOT NULL,
    "failingSince" TIMESTAMPTZ(3),
    "problem" TEXT,

    CONSTRAINT "DomainProof_pkey" PRIMARY KEY ("organizationId")
);
CREATE INDEX "DomainProof_checkAt_idx" ON "DomainProof"("checkAt");
ALTER TABLE "DomainProof" ADD CONSTRAINT "DomainProof_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Members who have posted in their organization's rooms will show its domain too.
UPDATE "Participant" AS member SET "organizationId" = room."organizationId"
FROM "Room" AS room WHERE room.id = member."roomId" AND member."userId" IS NOT NULL;
