// Next runs this in the browser before any page's code. Building a zod schema would try `eval`, which the pages'
// policy forbids. zod reads this global as it loads, so a page without schemas need not load zod to say so.
Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });
