# Model-translated. No native speaker has checked it.
name: Hungarian
script: latin
letters: őű
common: vagyok melyik van az egy és nem igen hogy ez ezt mennyi mennyibe kerül hol mikor milyen szeretnék kérem szállítás
  méret beszélni jó napot ára
this: ez ezt ennek ezek ezeket ezért
requests:
  price: mennyibe kerül, mennyi az ára, mennyiért, ára
  buy: megveszem, meg szeretném venni, rendelni szeretnék
  person: egy emberrel, ügyintéző, ügyintézővel, ügyfélszolgálat
  hello: szia, jó napot
  thanks: köszönöm, köszi
  stop: leiratkozás
replies:
  notice: A választ a bolt MI-asszisztense készítette
  price: 'Ár: {total}.'
  option: 'Változat:'
  choose: 'Rendelés előtt kérjük, válasszon:'
  extras: Fizetéskor adó vagy szállítási díj adódhat hozzá.
  order: 'Rendeljen a webáruházban:'
  hello: Üdvözlöm! A bolt MI-asszisztense vagyok. Miben segíthetek?
  welcome: Szívesen!
  which: Melyik termékre gondol?
  missing: Sajnos nem találom ezt a terméket.
  unclear: Elnézést, nem értettem.
  hint: Kérdezhet árat, vagy kérhet ügyintézőt.
  handoff: A beszélgetést továbbítottam a csapatunknak.
  back: 'A csapat visszatér (a bolt ideje szerint):'
  attachment: Megérkezett. Csak szöveget tudok olvasni.
  follow_up: 'Még érdekli? Ha nem kér emlékeztetőt, válaszolja: STOP.'
  opted_out: Rendben, nem küldünk több emlékeztetőt.
