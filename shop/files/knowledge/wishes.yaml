# Vague words that any shop understands. A shop's own wishes.yaml has the same form.
- name: 安静
  names: {en: quiet}
  words: [静音, 噪音小, 噪声小, 噪音低, 噪声低, 低噪音, 低噪, 声音小, 声音轻, 动静小, 不吵, 别太吵, 不要太吵, 噪音要小, 声音要小,
    噪音别太大, 噪音不要太大, 噪音不大, 声音不大, 怕吵, 小点声, 小声,
    quieter, quietest, silent, low noise, not noisy, not loud, not too loud]
  attributes: [噪音, 噪声, noise]
  prefer: low
  signs: [轻音]
  complaints: [吵, 噪音大, 声音大, noisy, loud]

- name: 实惠
  names: {en: low price}
  words: [便宜的, 便宜点的, 便宜一点的, 便宜些的, 性价比高, 性价比, 平价, 别太贵, 不要太贵, 不贵, cheap, cheapest, affordable,
    inexpensive, cheaper one, cheaper ones, something cheaper, anything cheaper, not too expensive]
  attributes: [price]
  prefer: low

- name: 高端
  names: {en: top of the range}
  words: [最贵, 贵一点, 贵点, 顶配, 高档, most expensive, priciest, high end, high-end, top of the line, fancier, fanciest]
  attributes: [price]
  prefer: high

- name: 轻便
  names: {en: lightweight}
  words: [轻一点, 轻点, 轻的, 轻巧, 轻薄, 重量轻, 不重, 便携, lighter, lightest, portable, not heavy]
  attributes: [重量, 净重, weight]
  prefer: low
  signs: [轻盈, 轻软, 又轻, 很轻, light]
  complaints: [很重, 太重, heavy]

- name: 大容量
  names: {en: roomy}
  words: [容量大, 容量要大, 能装的, 很能装, 要能装, large capacity, big capacity, high capacity, spacious]
  attributes: [容量, 容积, capacity, volume]
  prefer: high

- name: 省电
  names: {en: energy-saving}
  words: [节能, 耗电少, 耗电低, 不费电, energy saving, energy efficient, energy-efficient]
  attributes: [能效, 耗电, 功耗, energy use, power consumption]
  prefer: low
  complaints: [费电]

- name: 续航久
  names: {en: long battery life}
  words: [续航长, 长续航, 续航好, 电池耐用, good battery]
  attributes: [续航, 电池, battery]
  prefer: high

- name: 小巧
  names: {en: compact}
  words: [不占地方, 不占地, 体积小, 省空间, space-saving]
  signs: [超薄, 机身薄, 机身窄, 迷你, slim, mini]
  complaints: [占地方, bulky]

- name: 保暖
  names: {en: warm}
  words: [暖和, 御寒, 抗冻, warmer, warmest, cosy, cozy]
  signs: [加绒, 羽绒, insulated, fleece, wool, thermal, winter]

- name: 防水
  names: {en: waterproof}
  words: [防雨, rainproof, water resistant, water-resistant]
  signs: [keeps the rain out]
  complaints: [漏水, 渗水, leaks]

- name: 透气
  names: {en: breathable}
  words: [不闷, 凉快, airy]
  signs: [速干, 快干, linen, mesh]
  complaints: [闷, sweaty]

- name: 耐用
  names: {en: durable}
  words: [结实, 耐磨, 耐穿, sturdy, rugged, hard-wearing]

- name: 好上手
  names: {en: easy to use}
  words: [操作简单, 简单好用, 容易操作, 好操作, simple to use]
  signs: [一键, 顺手]
