import { Failure } from '../../core/base/errors.ts';
import { type Bitmap, FRONT } from '../../render/pixel/shapes.ts';
import type { Device } from './device.ts';

const WHOLE_BACK = { width: 160, height: 80 };

/**
 * Takes a screenshot of one of the BUSY Bar's displays. The reply is labelled as a BMP, but is raw pixels in
 * base64.
 */
export async function readScreen(device: Device, display: 'front' | 'back'): Promise<Bitmap> {
  const isFront = display === 'front';
  const bytes = Buffer.from((await device.call('GET', `/screen?display=${isFront ? 0 : 1}`)).text, 'base64');
  const size = isFront ? FRONT : WHOLE_BACK;
  const length = size.width * size.height;
  if (bytes.length !== (isFront ? length * 3 : length / 2))
    throw new Failure(
      `The screen came as ${bytes.length} bytes, which no known firmware sends`,
      'update claudebar',
    );
  // A front pixel is three bytes: B, G, R. The back packs two grey pixels into a byte, the left one in the
  // low half.
  const colourAt = (index: number): number =>
    isFront
      ? bytes.readUIntLE(index * 3, 3)
      : ((bytes.readUInt8(index >> 1) >> ((index % 2) * 4)) & 0xf) * 0x111111;
  return { ...size, pixels: Array.from({ length }, (_, index) => colourAt(index)) };
}
