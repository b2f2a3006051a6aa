# Model-translated. No native speaker has checked it.
name: Italian
script: latin
common: il lo la gli una un che è sono di del della per con non quanto quale qual dove quando questo
  questa avete vorrei voglio posso costa costano spedizione taglia parlare favore molto mio anche
this: questo questa questi queste quest quello quella
requests:
  price: quanto costa, quanto costano, quanto viene, prezzo, prezzi
  buy: lo prendo, la prendo, voglio comprare, vorrei ordinare, come pago
  person: parlare con una persona, parlare con qualcuno, un operatore
  hello: ciao, buongiorno, buonasera, salve
  thanks: grazie, grazie mille
  stop: disiscrivimi
replies:
  notice: Risposta generata dall'assistente IA del negozio
  price: 'Prezzo: {total}.'
  option: 'Variante:'
  choose: 'Prima di ordinare, scelga una variante:'
  extras: Al pagamento possono aggiungersi tasse o spese di spedizione.
  order: 'Ordini nel negozio online:'
  hello: Salve! Sono l'assistente IA del negozio. Come posso aiutarla?
  welcome: Prego!
  which: A quale prodotto si riferisce?
  missing: Mi dispiace, non trovo questo prodotto.
  unclear: Mi dispiace, non ho capito.
  hint: Può chiedere un prezzo o di parlare con una persona.
  handoff: Ho passato questa conversazione al nostro team.
  back: 'Il team torna (ora del negozio):'
  attachment: Ricevuto. Posso leggere solo testo.
  follow_up: Le interessa ancora? Risponda STOP per non ricevere promemoria.
  opted_out: Va bene, niente più promemoria.
