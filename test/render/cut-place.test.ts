import { describe, expect, it } from 'vitest';
import { widthOf } from '../../core/base/text.ts';
import { cutPlace, placeColumns } from '../../render/cut-place.ts';

const PLACE = { name: 'shop', qualifiers: '@ feature/checkout-redesign', label: 'Clean up old orders' };

describe('cutting a place', () => {
  it.each([
    [54, 'shop @ feature/checkout-redesign · Clean up old orders'],
    [40, 'shop @ feat…design · Clean up old orders'],
    [30, 'shop … Clean up old orders'],
    [20, 'shop … Clean …orders'],
  ])('to %i columns takes from the branch before the label', (columns, expected) => {
    expect(cutPlace(PLACE, columns).join('')).toBe(expected);
  });

  it.each([
    PLACE,
    { ...PLACE, label: '' },
    { ...PLACE, qualifiers: '' },
    { name: '网上书店的结账服务与订单系统', qualifiers: '', label: '' },
  ])('stays within the width, and shows the cut: %j', (place) => {
    for (let columns = 8; columns < placeColumns(place); columns++) {
      const text = cutPlace(place, columns).join('');

      expect(widthOf(text)).toBeLessThanOrEqual(columns);
      expect(text).toContain('…');
    }
  });
});
