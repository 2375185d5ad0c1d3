-- AlterTable
ALTER TABLE "WebhookEndpoint" ADD COLUMN     "subscriptionHash" TEXT;

-- CreateIndex
CREATE INDEX "WebhookEndpoint_format_subscriptionHash_idx" ON "WebhookEndpoint"("format", "subscriptionHash");
