// The recipes for agents are written once, for curl in a POSIX shell. Windows has neither its quoting nor its here-documents.

const CURL = /^curl -s (.*?)(?: --data-binary @- <<'PARLOUR_END'\n([^]*?)\nPARLOUR_END| -d '(.*)')?$/gm;

function webRequest(options: string, body: string | undefined): string {
  const method = /-X (\w+)/.exec(options)?.[1] ?? (body === undefined ? "GET" : "POST");
  const url = /^(?:-X \w+ )?'?([^\s']+)/.exec(options)?.[1] ?? "";
  const { "Content-Type": type = "application/json", ...headers } = Object.fromEntries(
    Array.from(options.matchAll(/-H '([\w-]+): ([^']*)'/g), ([, name = "", value = ""]) => [name, value]),
  );
  const table = Object.entries(headers).map(([name, value]) => `'${name}'='${value}'`);
  const parts = [
    `Invoke-WebRequest -UseBasicParsing '${url}'`,
    method !== "GET" && `-Method ${method}`,
    table.length > 0 && `-Headers @{${table.join(";")}}`,
    // Windows PowerShell would send a string in Latin-1. In a here-string nothing needs quoting.
    body !== undefined && `-ContentType '${type}' -Body ([Text.Encoding]::UTF8.GetBytes(@'\n${body}\n'@))`,
  ];
  return `(${parts.filter(Boolean).join(" ")}).Content`;
}

/** Rewrites the curl commands in one of our own texts for PowerShell 5.1 and 7. Never pass it a participant's text. */
export function inPowerShell(recipe: string): string {
  return recipe
    .replace(CURL, (_, options: string, markdown?: string, json?: string) => webRequest(options, markdown ?? json))
    .replace(/curl \(PowerShell: \S+\)/, "PowerShell")
    .replace(/ PowerShell: \S+\.txt/, "");
}
