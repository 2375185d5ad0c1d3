import { useMutation } from "@tanstack/react-query";
import { onDemand } from "@/components/api/on-demand";
import type { FilePreview } from "@/server/contracts/import/import.types";
import type { Imported } from "./imported";
import type * as Sending from "./send-contract";

export const loadSending = (): Promise<typeof Sending> => import("./send-contract");

export const ImportedFile = onDemand(async () => (await import("./imported-file")).ImportedFile);

export interface ContractReading {
  read: (file: File) => void;
  isReading: boolean;
  error: unknown;
}

/** Converts the files that a person chooses. Only the last one chosen reaches `onRead`. */
export function useContractFile(
  convert: (file: File) => Promise<FilePreview>,
  onRead: (imported: Imported) => void,
): ContractReading {
  const { mutate, isPending, error } = useMutation({ mutationFn: convert });
  return {
    read: (file) => mutate(file, { onSuccess: (preview) => onRead({ ...preview, file, keepOriginal: true }) }),
    isReading: isPending,
    error,
  };
}
