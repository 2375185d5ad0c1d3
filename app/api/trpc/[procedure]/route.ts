import { serveDoor as serve } from "@/server/web/instance";

export { serve as GET, serve as POST };
