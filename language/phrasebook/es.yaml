# Model-translated. No native speaker has checked it.
name: Spanish
script: latin
letters: ñ¿¡
common: el los las una un por para que qué cuánto cuántos cuál cómo dónde cuándo es está este esta
  esto tiene tienen tienes quiero quisiera puedo puede pueden hay con del de la lo y en muy más pero
  favor cuesta cuestan vale envío talla necesito hablar días buenos buenas mi
this: este esta esto estos estas ese esa eso esos esas
requests:
  price: cuánto cuesta, cuánto vale, cuánto es, cuánto sale, cuánto por, a cuánto, precio, precios
  buy: lo compro, me lo llevo, lo quiero, quiero comprar, cómo pago
  person: hablar con una persona, hablar con alguien, un humano, un agente, un asesor
  hello: hola, buenos días, buenas tardes, buenas noches
  thanks: gracias, muchas gracias
  stop: baja, no más mensajes
replies:
  notice: Respuesta generada por el asistente de IA de la tienda
  price: 'Precio: {total}.'
  option: 'Opción:'
  choose: 'Antes de hacer el pedido, elija una opción:'
  extras: Al pagar pueden añadirse impuestos o gastos de envío.
  order: 'Haga su pedido en la tienda en línea:'
  hello: ¡Hola! Soy el asistente de IA de la tienda. ¿En qué puedo ayudarle?
  welcome: ¡De nada!
  which: ¿A qué producto se refiere?
  missing: Lo siento, no encuentro ese producto.
  unclear: Lo siento, no he entendido.
  hint: Puede preguntar un precio o pedir hablar con una persona.
  handoff: He pasado esta conversación a nuestro equipo.
  back: 'El equipo vuelve (hora de la tienda):'
  attachment: Recibido. Solo puedo leer texto.
  follow_up: ¿Sigue interesado? Responda STOP para no recibir recordatorios.
  opted_out: De acuerdo, no habrá más recordatorios.
