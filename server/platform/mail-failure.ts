export interface MailFailure {
  /** What the mail server has refused for good. With null, a later attempt may succeed. */
  refused: "mailbox" | "message" | null;
  responseCode: number | null;
  /** A sentence for the person who expected the mail. */
  cause: string;
}

/** The fields that nodemailer adds to its errors. */
export interface SmtpError extends Error {
  code?: string;
  command?: string;
  response?: string;
  responseCode?: number;
}

const ADDRESS = /[^\s<>]+@[^\s<>]+/g;
/** Our mails give each link a line of its own. */
const LINK_PATH = /^https?:\/\/[^/\s]+(\/\S+)$/gm;
const LOGGED_CHARACTERS = 500;

/** The enhanced status (RFC 3463) that follows a reply's code. 5.0.0 says no more than the code does. */
const ENHANCED_STATUS = /^\d{3}[ -]#?(5\.[1-7]\.\d+)/;
/** No such mailbox, no such domain, bad syntax, moved, a domain that takes no mail, and disabled. */
const BAD_MAILBOX_STATUSES = ["5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1"];
const BAD_MAILBOX_CODES = [550, 551, 553, 556];
/** Servers without enhanced statuses, such as Exim, use those same codes for faults that are not the address's. */
const OTHER_FAULT =
  /relay|sender|\bauth|ehlo|helo|tls|spam|block|listed|polic|prohibit|denied|permitted|quota|full|limit|too many|verif/i;

function blamesMailbox({ command, response = "", responseCode = 0 }: SmtpError): boolean {
  const status = ENHANCED_STATUS.exec(response)?.[1];
  const words = response.replace(ADDRESS, "");
  if (command !== "RCPT TO" || /sender address/i.test(words)) return false;
  if (status) return BAD_MAILBOX_STATUSES.includes(status);
  return BAD_MAILBOX_CODES.includes(responseCode) && !OTHER_FAULT.test(words);
}

/** A refusal of our login, sender or relaying is the operator's to mend, so that mail is worth trying again. */
export function failureOf(error: SmtpError): MailFailure {
  const { command, responseCode = null } = error;
  if (blamesMailbox(error)) return { refused: "mailbox", responseCode, cause: "The mail server refused this address." };
  if (command === "DATA" && (responseCode ?? 0) >= 500) {
    return { refused: "message", responseCode, cause: "The mail server refused the mail." };
  }
  return { refused: null, responseCode, cause: "The mail server did not take the mail." };
}

/** Describes the error for the log. A server's reply may quote an address or the mail's secret links, so those go. */
export function loggableOf({ code, command, responseCode, message }: SmtpError, mailText: string): object {
  const paths = [...mailText.matchAll(LINK_PATH)].map(([, path]) => String(path));
  const withoutLinks = paths.reduce((words, path) => words.replaceAll(path, "/[link]"), message);
  const cause = withoutLinks.replace(ADDRESS, "[address]").slice(0, LOGGED_CHARACTERS);
  const hint = /self.signed|unable to (verify|get)/i.test(message)
    ? "To trust this mail server, name the file of its certificate in NODE_EXTRA_CA_CERTS."
    : undefined;
  return { code, command, responseCode, cause, hint };
}
