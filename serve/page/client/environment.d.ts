declare module '*.css' {
  const text: string;
  export default text;
}

interface Window {
  /** This API exists only in some browsers, and only for pages on loopback or https. */
  documentPictureInPicture?: { requestWindow: (size: { width: number; height: number }) => Promise<Window> };
}
