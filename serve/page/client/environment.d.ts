declare module '*.css' {
  const text: string;
  export default text;
}

interface Window {
  /** Only in some browsers, and only on loopback or https. */
  documentPictureInPicture?: { requestWindow: (size: { width: number; height: number }) => Promise<Window> };
}
