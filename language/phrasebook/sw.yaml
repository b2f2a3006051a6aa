# Model-translated. No native speaker has checked it.
name: Swahili
script: latin
common: ni na ya wa kwa hii hiki hizi gani ngapi nini wapi lini nataka naomba tafadhali una mna je
  ndiyo hapana sana bei shilingi kuongea
this: hii hili hiki hizi huu hivi haya hiyo hilo hicho
requests:
  price: bei gani, bei yake, pesa ngapi, shilingi ngapi, kiasi gani, bei
  buy: nataka kununua, nitachukua, nataka kuagiza
  person: kuongea na mtu, kuzungumza na mtu, mhudumu
  hello: habari, hujambo, jambo
  thanks: asante, asante sana
  stop: acha
replies:
  notice: Jibu limetolewa na msaidizi wa AI wa duka
  price: 'Bei: {total}.'
  option: 'Chaguo:'
  choose: 'Tafadhali chagua kabla ya kuagiza:'
  extras: Kodi au gharama za usafirishaji zinaweza kuongezwa wakati wa kulipa.
  order: 'Agiza kwenye duka la mtandaoni:'
  hello: Habari! Mimi ni msaidizi wa AI wa duka. Nikusaidie nini?
  welcome: Karibu!
  which: Unamaanisha bidhaa gani?
  missing: Samahani, siipati bidhaa hiyo.
  unclear: Samahani, sijaelewa.
  hint: Unaweza kuuliza bei au kuomba kuongea na mtu.
  handoff: Nimepeleka mazungumzo haya kwa timu yetu.
  back: 'Timu inarudi (saa za duka):'
  attachment: Imepokelewa. Ninaweza kusoma maandishi tu.
  follow_up: Bado unahitaji? Jibu STOP ili usipokee vikumbusho.
  opted_out: Sawa, hakuna vikumbusho tena.
