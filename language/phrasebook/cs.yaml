# Model-translated. No native speaker has checked it.
name: Czech
script: latin
letters: řěů
common: je jsou se na za jak jaká jaký kde kdy kolik stojí tento tohle máte chci chtěl můžu prosím
  doprava velikost mluvit dobrý den děkuji
this: ten ta to tu ty tento tato toto tuto tyto tenhle tahle tohle tuhle tyhle
requests:
  price: kolik stojí, kolik to stojí, za kolik, jaká je cena, cena
  buy: beru to, chci koupit, chci objednat
  person: s člověkem, s operátorem, s pracovníkem
  hello: ahoj, dobrý den
  thanks: děkuji, díky
  stop: odhlásit
replies:
  notice: Odpověď vytvořil AI asistent obchodu
  price: 'Cena: {total}.'
  option: 'Varianta:'
  choose: 'Před objednáním si prosím vyberte:'
  extras: Při placení mohou být připočteny daně nebo doprava.
  order: 'Objednejte v e-shopu:'
  hello: Dobrý den! Jsem AI asistent obchodu. Jak mohu pomoci?
  welcome: Není zač!
  which: Který produkt máte na mysli?
  missing: Bohužel tento produkt nemohu najít.
  unclear: Promiňte, nerozumím.
  hint: Můžete se zeptat na cenu nebo požádat o rozhovor s člověkem.
  handoff: Tuto konverzaci jsem předal našemu týmu.
  back: 'Tým se vrátí (čas obchodu):'
  attachment: Přijato. Umím číst pouze text.
  follow_up: Máte stále zájem? Odpovězte STOP, pokud nechcete připomínky.
  opted_out: Dobře, žádné další připomínky.
