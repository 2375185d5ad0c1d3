import { get, ok } from "./http";
import { deal } from "./signers";

export const CONTRACT = `# Services Agreement

## 1. Fees

1.1 Invoices are due within 30 days.

1.2 Late sums bear interest of 8% a year.

## 2. Liability

2.1 The Customer’s liability is **unlimited**.

2.2 Either party may end this agreement with 30 days of notice.
`;

/** A room whose Seller has written `first`, which is a text or a version's fields. */
export async function review(server, settings, first = CONTRACT) {
  const made = await deal(server, settings);
  await ok(made.seller.write(0, first));
  const listed = (query = "") => ok(get(`${made.room.api}/document/comments?${query}`));
  return {
    ...made,
    listed,
    commentNow: async ({ id }) => (await listed()).comments.find((each) => each.id === id),
    text: async () => (await ok(made.document())).text,
  };
}
