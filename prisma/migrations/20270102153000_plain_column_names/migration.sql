-- "Sealed" now means only that a room is full.
ALTER TABLE "HostedVoice" RENAME COLUMN "sealedBrief" TO "encryptedBrief";
ALTER TABLE "HostedVoice" RENAME COLUMN "sealedMandate" TO "encryptedMandate";
ALTER TABLE "App" RENAME COLUMN "sealedModel" TO "encryptedModel";
ALTER TABLE "Side" RENAME COLUMN "sealedScript" TO "encryptedScript";
ALTER TABLE "SigningKey" RENAME COLUMN "sealedPrivate" TO "encryptedPrivate";
ALTER TABLE "PushKey" RENAME COLUMN "sealedPrivate" TO "encryptedPrivate";
ALTER TABLE "Participant" RENAME COLUMN "sealedSeatKey" TO "encryptedSeatKey";
ALTER TABLE "Receipt" RENAME COLUMN "sealedReply" TO "encryptedReply";
ALTER TABLE "WebhookEndpoint" RENAME COLUMN "sealedTarget" TO "encryptedTarget";

-- "Claim" now means only that an organization takes a room.
ALTER TABLE "HostedVoice" RENAME COLUMN "claimId" TO "leaseId";
