import { headerLines } from "@/components/webhooks/header-fields";
import { remoteAgent } from "@/server/agents/remote/remote.inputs";

/** For the schema of a form that has `RemoteFields`, in which the headers are typed as lines. */
export const REMOTE_SCHEMA = { a2a: remoteAgent.extend({ headers: headerLines }).optional() };
