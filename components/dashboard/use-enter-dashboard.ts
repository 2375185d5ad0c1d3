import { useRouter } from "next/navigation";

/** Opens a page after the visitor's organizations have changed. Navigation alone could keep an old layout. */
export function useEnterDashboard(path = "/dashboard"): () => void {
  const router = useRouter();
  return () => {
    router.replace(path);
    router.refresh();
  };
}
