export async function drop(target, name, bytes) {
  const dataTransfer = await target.evaluateHandle(
    (_, [name, bytes]) => {
      const data = new DataTransfer();
      data.items.add(new File([Uint8Array.from(bytes)], name));
      return data;
    },
    [name, [...bytes]],
  );
  await target.dispatchEvent("drop", { dataTransfer });
}
