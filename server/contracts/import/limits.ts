/** Pages and the command line import this file too, so it imports nothing. */
export const IMPORT_LIMITS = { bytes: 10 * 1024 * 1024, pdfPages: 300 } as const;
