import type { MetadataRoute } from "next";

/** An iPhone gets pushes only for a site on its Home Screen. With no `start_url`, that opens the page it was added from. */
export default function manifest(): MetadataRoute.Manifest {
  return { name: "Parlour", display: "standalone", scope: "/", icons: [{ src: "/icon.svg", sizes: "any" }] };
}
