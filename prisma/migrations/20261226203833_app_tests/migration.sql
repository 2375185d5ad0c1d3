-- DropIndex
DROP INDEX "WebhookEndpoint_appId_key";

-- AlterTable
ALTER TABLE "AgentTemplate" DROP CONSTRAINT "AgentTemplate_pkey",
ADD COLUMN     "isTest" BOOLEAN NOT NULL DEFAULT false,
ADD CONSTRAINT "AgentTemplate_pkey" PRIMARY KEY ("appId", "isTest", "key");

-- AlterTable
ALTER TABLE "AppKey" ADD COLUMN     "isTest" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Room" ADD COLUMN     "isTest" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Side" ADD COLUMN     "inPersonAt" TIMESTAMPTZ(3)[] DEFAULT ARRAY[]::TIMESTAMPTZ(3)[],
ADD COLUMN     "played" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "sealedScript" TEXT,
ALTER COLUMN "agentKey" DROP NOT NULL;

-- AlterTable
ALTER TABLE "WebhookEndpoint" ADD COLUMN     "isTest" BOOLEAN NOT NULL DEFAULT false;

-- CreateIndex
CREATE UNIQUE INDEX "WebhookEndpoint_appId_isTest_key" ON "WebhookEndpoint"("appId", "isTest");
