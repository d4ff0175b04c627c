import Image from "next/image";

export function Logo() {
  return <Image src="/icon.svg" alt="" width={22} height={22} unoptimized />;
}
