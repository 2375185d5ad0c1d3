import { useMutation, type UseMutationResult } from "@tanstack/react-query";
import { useTRPCClient } from "@/components/api/trpc";
import type { ApproveInput } from "@/server/documents/document.inputs";
import type { ApprovalReply, DocumentView } from "@/server/documents/document.types";
import type { SeatPage } from "@/server/seats/seat.types";

export const requiresSignature = ({ room }: SeatPage): boolean => room.require?.includes("signature") ?? false;

/** Whether the seat cannot approve without a signature. */
export const mustSign = (page: SeatPage): boolean => page.seat.fingerprint !== undefined || requiresSignature(page);

/** The other parties who have signed the newest version, and must sign again if this seat's key changes. */
export function signersBeside({ document: newest, seat }: SeatPage): string[] {
  if (!newest || newest.agreed) return [];
  return newest.parties
    .filter(({ id, approved, fingerprint }) => approved && fingerprint && id !== seat.participantId)
    .map(({ name }) => name);
}

type Approval = ApproveInput & { withPasskey: boolean };

/** Approves the version on screen, with the seat's passkey if asked. */
export function useApproval(page: SeatPage, shown: DocumentView): UseMutationResult<ApprovalReply, Error, Approval> {
  const api = useTRPCClient();
  return useMutation({
    async mutationFn({ withPasskey, ...input }: Approval) {
      const signature = withPasskey ? await (await import("./passkey")).signShown(api, page, shown) : undefined;
      return api.documents.approve.mutate({ ...input, signature });
    },
  });
}
