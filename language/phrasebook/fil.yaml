# Model-translated. No native speaker has checked it.
name: Filipino
script: latin
common: ang ng mga sa po ba ito iyan yan ako ko mo kayo gusto pwede meron hindi oo ano saan kailan
  paano magkano nito lang na
this: ito itong nito nitong iyan yan niyan
requests:
  price: magkano, presyo
  buy: bibilhin ko, kukunin ko, gusto kong bumili, gusto kong umorder
  person: makausap ang tao, makausap ng tao, totoong tao
  hello: kumusta, kamusta, magandang araw
  thanks: salamat, maraming salamat
  stop: tigil
replies:
  notice: Sagot na ginawa ng AI assistant ng tindahan
  price: 'Presyo: {total}.'
  option: 'Opsyon:'
  choose: 'Pumili po muna bago umorder:'
  extras: Maaaring madagdagan ng buwis o bayad sa pagpapadala sa pagbabayad.
  order: 'Umorder sa online na tindahan:'
  hello: Kumusta! Ako ang AI assistant ng tindahan. Paano ako makakatulong?
  welcome: Walang anuman!
  which: Aling produkto po ang tinutukoy ninyo?
  missing: Paumanhin, hindi ko mahanap ang produktong iyon.
  unclear: Paumanhin, hindi ko naintindihan.
  hint: Maaari kayong magtanong ng presyo o humiling na makausap ang tao.
  handoff: Naipasa ko na ang usapang ito sa aming team.
  back: 'Babalik ang team (oras ng tindahan):'
  attachment: Natanggap na. Teksto lang ang kaya kong basahin.
  follow_up: Interesado pa po ba kayo? Sumagot ng STOP para wala nang paalala.
  opted_out: Sige po, wala nang paalala.
